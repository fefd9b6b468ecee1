import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from tests.offline import sitecustomize

pytest_plugins = ["tests.standin.fixtures"]

QUIET_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
SHARED = Path(__file__).resolve().parents[2] / "shared"

os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, (str(Path(sitecustomize.__file__).parent), os.environ.get("PYTHONPATH")))
)
for name in ("MINORITYBOT_WORKSPACE", "MINORITYBOT_PASSWORD", "PYWIKIBOT_DIR"):  # the developer's own
    os.environ.pop(name, None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may skip in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the benchmark data in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def snapshot_index(shared, tmp_path_factory):
    """The path of an index of the benchmark's snapshot, built once a run unless MINORITYBOT_TEST_INDEX names one."""
    if ready := os.environ.get("MINORITYBOT_TEST_INDEX"):
        return Path(ready)
    index = tmp_path_factory.mktemp("snapshot") / "snapshot.index"
    command = [sys.executable, "-m", "minoritybot", "index", shared / "linking/snapshot.jsonl.gz", "--out", index]
    subprocess.run(command, check=True)
    return index


@pytest.fixture
def cli(tmp_path):
    """Runs the real command in `tmp_path`, checks its exit status and returns the finished process."""

    def run(*arguments, status=0, env=None, stdin=""):
        done = subprocess.run(
            [sys.executable, "-m", "minoritybot", *map(str, arguments)],
            cwd=tmp_path,
            env={**os.environ, **(env or {})},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="module")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on PATH")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_BROWSER)
