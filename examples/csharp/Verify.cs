// Checks a share from C#. Any number of threads may share one Verifier.
using System;
using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;

// From BadInput on, the share was not judged.
public enum Status { Ok, WrongMix, WrongHash, AboveTarget, BadInput, OutOfMemory, Failed }

// adit_text_share. A null string is an absent value.
[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Ansi)]
public struct Share {
    public string Algorithm, Input, Nonce, Height, Mix, Hash;
    public string Difficulty, Unit, Target;
    public string BlockDifficulty, BlockTarget, BlockBits;
}

// adit_text_verdict
[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Ansi)]
public struct Verdict {
    [MarshalAs(UnmanagedType.U1)]
    public bool Valid, IsBlock;
    public Status Status;
    public double Difficulty;
    [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 65)]
    public string Hash, Mix;
    [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 256)]
    public string Reason;
}

// Holds the light caches that make checks quick, so keep one. Disposing it waits for no call, and harms none.
public sealed class Verifier : SafeHandleZeroOrMinusOneIsInvalid {
    public Verifier() : base(true) {
        Status status = adit_verifier_create(IntPtr.Zero, out handle, IntPtr.Zero);
        if (status != Status.Ok)
            throw new InvalidOperationException($"adit_verifier_create: {status}");
    }

    public Verdict Verify(Share share) {
        adit_verify_text(this, ref share, out Verdict verdict);
        return verdict;
    }

    protected override bool ReleaseHandle() {
        adit_verifier_destroy(handle);
        return true;
    }

    [DllImport("adit")]
    static extern Status adit_verifier_create(IntPtr options, out IntPtr verifier, IntPtr error);
    [DllImport("adit")]
    static extern void adit_verifier_destroy(IntPtr verifier);
    [DllImport("adit")]
    static extern Status adit_verify_text(Verifier verifier, [In] ref Share share, out Verdict verdict);
}

static class Program {
    static void Main() {
        var share = new Share {
            Algorithm = "ethash",
            Input = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
            Height = "1",
            // Format a double with CultureInfo.InvariantCulture, or it may get a comma.
            Difficulty = "5e-8",
            Unit = "stratum",
            BlockDifficulty = "300",
        };
        using (var verifier = new Verifier()) {
            foreach (string nonce in new[] { "0x0000000100000000", "0x0000000100000001", "junk" }) {
                share.Nonce = nonce;
                Verdict verdict = verifier.Verify(share);
                if (verdict.Status >= Status.BadInput)
                    Console.WriteLine($"not judged: {verdict.Reason}");
                else if (verdict.IsBlock)
                    Console.WriteLine($"a block, with the mix {verdict.Mix}");
                else
                    Console.WriteLine(verdict.Valid ? "valid" : $"refused: {verdict.Reason}");
            }
        }
    }
}
