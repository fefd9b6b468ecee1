import subprocess
import sys

from workspace.output.files import replacing, write_csv

WRITER = """
import sys
from pathlib import Path
from workspace.output.files import replacing
with replacing(Path(sys.argv[1])) as draft:
    draft.write_text("half")
    print(draft.name, flush=True)
    sys.stdin.read()
"""


def test_the_draft_of_a_killed_run_is_removed_by_the_next_and_that_of_a_running_one_is_not(tmp_path):
    command = [sys.executable, "-c", WRITER, tmp_path / "people.index"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as writer:
        draft = tmp_path / writer.stdout.readline().strip()
        write_csv(tmp_path / "other.csv", ["name"], [])
        assert draft.read_text() == "half"
        writer.kill()
    (tmp_path / ".my.draft.txt").write_text("the user's own")
    with replacing(tmp_path / "people.index") as again:
        again.write_text("whole")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".my.draft.txt", "other.csv", "people.index"]
