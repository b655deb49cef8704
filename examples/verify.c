#include <adit/adit.h>
#include <stdio.h>

int main(void) {
    static const uint8_t header[32] = {0};
    static const uint8_t mix[32] = {0xc7, 0x63, 0xd8, 0x57, 0x2d, 0xec, 0x8e, 0x75, 0x53, 0x4d, 0x20,
                                    0x07, 0xe2, 0x65, 0xfa, 0x95, 0xf2, 0x1b, 0xe2, 0x91, 0x2f, 0xa0,
                                    0x62, 0x58, 0x42, 0x68, 0x3e, 0xf4, 0x32, 0x9f, 0x90, 0x21};
    const adit_share share = {
        .work = {.algorithm = "ethash", .input = {header, sizeof header}, .nonce = 0, .height = 0},
        .mix = {mix, sizeof mix},
        .difficulty = 2,
    };

    adit_verifier* verifier;
    adit_error error;
    if (adit_verifier_create(NULL, &verifier, &error) != ADIT_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    adit_verdict verdict;
    if (adit_verify(verifier, &share, &verdict) == ADIT_OK)
        printf("valid, and reaches difficulty %.2f\n", verdict.difficulty);
    else
        printf("refused: %s\n", verdict.reason.message);
    adit_verifier_destroy(verifier);
    return verdict.valid ? 0 : 1;
}
