"""Installs Affray as its users do, into clean environments outside the checkout, and uses it there."""

import json
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

from tests.server.postgres import Cluster

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "clients/affray_clients/web"
SECONDS = 600

AIMED_FIGHT = """
rules = ["percentile", "melee", "steady_aim"]
combatant = [{ name = "Ada" }, { name = "Thug" }]
step = [{ do = "aim", who = "Ada" }, { do = "end_round" }, { do = "strike", who = "Ada", target = "Thug" }]
expect = { chance = [70] }
"""


class Environment:
    def __init__(self, folder: Path, *requirements: str) -> None:
        print(f"Installing {' '.join(requirements)}", flush=True)
        self.folder, self.bin = folder, folder / "venv/bin"
        venv.create(folder / "venv", with_pip=True)
        self.run("pip", "install", "--quiet", *requirements)

    def run(self, program: str, *args: str) -> str:
        command = [self.bin / program, *args]
        done = subprocess.run(command, cwd=self.folder, stdout=subprocess.PIPE, text=True, timeout=SECONDS)
        assert done.returncode == 0, f"{program} {' '.join(args)} exited {done.returncode}\n{done.stdout}"
        return done.stdout


def play_a_fight(env: Environment) -> None:
    shutil.copy(ROOT / "examples/alley.toml", env.folder)
    assert "Thug 14 -> 4 HP" in env.run("affray", "run", "alley.toml")
    assert "new-rule" in env.run("affray", "--help")
    rules = json.loads(env.run("affray", "rules", "--json"))
    assert "limb_wounds" in [rule["name"] for rule in rules]
    for rule in rules:
        env.run("affray", "rules", rule["name"])


def serve_the_example(env: Environment, data: str = "data") -> None:
    command = [env.bin / "affray", "serve", "--port", "0", "--data", data, "--json"]
    with subprocess.Popen(command, cwd=env.folder, stdout=subprocess.PIPE) as server:
        deadline = Timer(SECONDS, server.kill)
        deadline.start()
        try:
            assert server.stdout
            link = json.loads(server.stdout.readline())["keeper"]
            fetch_the_page(link)
            env.run("affray", "send", link, '{"do": "next"}')
            env.run("affray", "export", link, "-o", "served.jsonl")
        finally:
            deadline.cancel()
            server.terminate()
    env.run("affray", "replay", "served.jsonl", "--verify")
    assert "The warehouse" in env.run("affray", "fights", "--data", data)


def lowest_versions() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    stated = [*project["dependencies"], *project["optional-dependencies"]["postgres"]]
    return [each.replace(">=", "==") for each in stated]


def fetch_the_page(link: str) -> None:
    files = {link: PAGE / "index.html"}
    for path in PAGE.rglob("*"):
        if path.suffix in (".js", ".css", ".svg"):
            files[urljoin(link, f"/static/{path.relative_to(PAGE).as_posix()}")] = path
    assert len(files) > 1
    for url, path in files.items():
        with build_opener(ProxyHandler({})).open(url, timeout=SECONDS) as response:
            assert response.read() == path.read_bytes(), f"{path} is not served as it is"


def write_a_rule(env: Environment) -> None:
    env.run("affray", "new-rule", "steady_aim")
    env.run("pip", "install", "--quiet", "./steady_aim[test]")
    env.run("pytest", "steady_aim")
    (env.folder / "aimed.toml").write_text(AIMED_FIGHT)
    assert "aimed +20" in env.run("affray", "run", "aimed.toml", "--log", "aimed.jsonl")
    env.run("pip", "uninstall", "--yes", "affray_steady_aim")
    assert "aimed +20" in env.run("affray", "replay", "aimed.jsonl")


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(
            [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", name, ROOT], check=True
        )
        (wheel,) = folder.glob("*.whl")
        for kind, requirement in (("wheel", str(wheel)), ("git", f"git+{ROOT.as_uri()}")):
            env = Environment(folder / kind, requirement)
            play_a_fight(env)
            serve_the_example(env)
            write_a_rule(env)
        env = Environment(folder / "lowest", str(wheel), *lowest_versions())
        play_a_fight(env)
        serve_the_example(env)
        with Cluster(fsync=False) as cluster:
            serve_the_example(env, cluster.url())
    print("Both installs play a fight, serve the page and take a new rule. The lowest stated versions work.")


if __name__ == "__main__":
    main()
