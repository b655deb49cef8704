import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_code_in_the_manual_is_that_of_the_examples():
    examples = [path.read_text() for path in (ROOT / "examples").iterdir() if path.is_file()]
    blocks = re.findall(
        r"```(?:c|cpp|cmake|python|ts)\n(.*?)```", (ROOT / "docs" / "library.md").read_text(), re.DOTALL
    )
    assert len(blocks) >= 5
    for block in blocks:
        assert any(block in example for example in examples), block
