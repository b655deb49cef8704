import adit

verifier = adit.Verifier()
share = adit.Share(
    "ethash",
    "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
    nonce=0x100000000,
    height=1,
    mix="555978eb7e2a8921c8bb0f2f0423140a07fd84c478aa8a82640db4a8e6dc13d8",
    difficulty=300,
)
verdict = verifier.verify(share)
if not verdict:
    raise SystemExit(f"refused: {verdict.reason}")
print(f"valid, and reaches difficulty {verdict.difficulty:.0f}")

print(sum(verdict.valid for verdict in verifier.verify_batch([share] * 64)), "of 64 are valid")
print(verifier.hash("cn/0", b"This is a test").hash.hex())
