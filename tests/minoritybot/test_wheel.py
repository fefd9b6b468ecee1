"""The wheel, installed outside the checkout with its declared dependencies alone."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib.metadata import PathDistribution, distribution
from pathlib import Path

import pytest
import requests
from packaging.requirements import Requirement

from catalogues.example import items
from tests.standin import StandinWiki

CHECKOUT = Path(__file__).resolve().parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def dependencies(package, found):
    for needed in map(Requirement, package.requires or ()):
        if needed.name not in found and (not needed.marker or needed.marker.evaluate({"extra": ""})):
            found[needed.name] = distribution(needed.name)
            dependencies(found[needed.name], found)
    return found


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def program(wheel, tmp_path_factory):
    """Tests have no network, so the dependencies are links to the copies that the lock file installed."""
    home = tmp_path_factory.mktemp("environment")
    venv.create(home, symlinks=True)
    paths = {name: Path(path) for name, path in sysconfig.get_paths("venv", {"base": home}).items()}
    pip = (sys.executable, "-m", "pip", "--python", paths["scripts"] / "python")
    run(*pip, "install", "--no-index", "--no-deps", wheel)
    for package in dependencies(PathDistribution(next(paths["purelib"].glob("*.dist-info"))), {}).values():
        for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (paths["purelib"] / top).exists():
                (paths["purelib"] / top).symlink_to(package.locate_file(top))
    run(*pip, "check")
    return paths["scripts"] / "minoritybot"


def test_the_wheel_has_every_file_of_its_packages_and_no_tests(wheel):
    with zipfile.ZipFile(wheel) as archive:
        shipped = set(archive.namelist())
    packages = {name.split("/")[0] for name in shipped if ".dist-info" not in name}
    assert packages == {path.parent.name for path in CHECKOUT.glob("*/py.typed")}
    files = (path for package in packages for path in (CHECKOUT / package).rglob("[!.]*") if path.is_file())
    assert {path.relative_to(CHECKOUT).as_posix() for path in files if path.suffix != ".pyc"} <= shipped


def test_the_demo_the_page_and_a_write(program, tmp_path):
    guard = str(CHECKOUT / "tests/offline")
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": guard, "HOME": str(tmp_path)}}
    place = run(program.with_name("python"), "-c", "import bot; print(bot.__file__)", **options)
    assert Path(place).is_relative_to(program.parents[1])

    assert "Harold Amos" in run(program, "demo", **options)
    options["cwd"] = tmp_path / "minoritybot-demo"

    with subprocess.Popen([program, "review", "serve", "--port", "0"], stdout=subprocess.PIPE, **options) as server:
        try:
            url = server.stdout.readline().decode().strip()
            assets = re.findall(r'(?:src|href)="/?([^"#:]+)"', requests.get(url).text)
            assert assets and all(requests.get(url + asset).ok for asset in assets)
            assert requests.post(f"{url}api/start", json={}).ok
        finally:
            server.terminate()

    with StandinWiki(items()) as wiki:
        account = wiki.add_account("PeopleBot", bot=True)
        settings = {"contact": "operator@example.org", "wiki": wiki.api_url, "wikipedia": wiki.wikipedia_url}
        (options["cwd"] / "minoritybot.yaml").write_text(json.dumps(settings | {"account": account.login}))
        options["env"]["MINORITYBOT_PASSWORD"] = account.password
        run(program, "write", "--limit", "1", **options)
        assert wiki.values("Q5659918", "P106") == ["Q901", "Q3779582"]
