// Checks a share from Go. Any number of goroutines may share one Verifier.
package main

// #cgo pkg-config: adit
// #include <adit/adit.h>
// #include <stdlib.h>
import "C"

import (
	"errors"
	"fmt"
	"log"
	"unsafe"
)

// Share is adit_text_share. An empty string is an absent value.
type Share struct {
	Algorithm, Input, Nonce, Height, Mix, Hash string
	Difficulty, Unit, Target                   string
	BlockDifficulty, BlockTarget, BlockBits    string
}

// Verdict holds the true hash and mix, and the reason for a refusal.
type Verdict struct {
	Valid, IsBlock    bool
	Difficulty        float64
	Hash, Mix, Reason string
}

// Verifier holds the light caches that make checks quick, so keep one.
type Verifier struct{ handle *C.adit_verifier }

func NewVerifier() (Verifier, error) {
	var handle *C.adit_verifier
	var failure C.adit_error
	if C.adit_verifier_create(nil, &handle, &failure) != C.ADIT_OK {
		return Verifier{}, errors.New(C.GoString(&failure.message[0]))
	}
	return Verifier{handle}, nil
}

// Close must come after all other calls.
func (v Verifier) Close() { C.adit_verifier_destroy(v.handle) }

// Verify gives an error for a share that could not be judged.
func (v Verifier) Verify(s Share) (Verdict, error) {
	var copies []*C.char
	defer func() {
		for _, copied := range copies {
			C.free(unsafe.Pointer(copied))
		}
	}()
	text := func(value string) *C.char {
		if value == "" {
			return nil
		}
		copies = append(copies, C.CString(value))
		return copies[len(copies)-1]
	}
	share := C.adit_text_share{
		algorithm: text(s.Algorithm), input: text(s.Input), nonce: text(s.Nonce), height: text(s.Height),
		mix: text(s.Mix), hash: text(s.Hash),
		difficulty: text(s.Difficulty), unit: text(s.Unit), target: text(s.Target),
		block_difficulty: text(s.BlockDifficulty), block_target: text(s.BlockTarget), block_bits: text(s.BlockBits),
	}
	var verdict C.adit_text_verdict
	status := C.adit_verify_text(v.handle, &share, &verdict)
	reason := C.GoString(&verdict.reason.message[0])
	if status >= C.ADIT_BAD_INPUT {
		return Verdict{}, errors.New(reason)
	}
	return Verdict{
		Valid: bool(verdict.valid), IsBlock: bool(verdict.is_block), Difficulty: float64(verdict.difficulty),
		Hash: C.GoString(&verdict.hash[0]), Mix: C.GoString(&verdict.mix[0]), Reason: reason,
	}, nil
}

func main() {
	verifier, err := NewVerifier()
	if err != nil {
		log.Fatal(err)
	}
	defer verifier.Close()

	share := Share{
		Algorithm:       "ethash",
		Input:           "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
		Height:          "1",
		Difficulty:      "5e-8",
		Unit:            "stratum",
		BlockDifficulty: "300",
	}
	for _, share.Nonce = range []string{"0x0000000100000000", "0x0000000100000001", "junk"} {
		verdict, err := verifier.Verify(share)
		switch {
		case err != nil:
			fmt.Println("not judged:", err)
		case verdict.IsBlock:
			fmt.Println("a block, with the mix", verdict.Mix)
		case verdict.Valid:
			fmt.Println("valid")
		default:
			fmt.Println("refused:", verdict.Reason)
		}
	}
}
