"""The README's command must install on small and old machines too, with no compiler."""

import re
import tomllib
from importlib.metadata import requires, version
from pathlib import Path

import pytest
from packaging.markers import Marker
from packaging.requirements import Requirement

LOCK = tomllib.loads((Path(__file__).parents[2] / "uv.lock").read_text())
PYTHON = {"implementation_name": "cpython", "python_full_version": "3.12.0"}


def installed(**machine):
    """The locked packages that `uv run` would install there."""
    found, wanted = [], [{"name": "double-solitaire"}]
    while wanted:
        need = wanted.pop()
        if "marker" in need and not Marker(need["marker"]).evaluate(PYTHON | machine):
            continue
        (package,) = (
            each
            for each in LOCK["package"]
            if each["name"] == need["name"] and need.get("version") in (None, each["version"])
        )
        for extra in need.get("extra", ()):
            wanted += package["optional-dependencies"][extra]
        if package not in found:
            found.append(package)
            wanted += package.get("dependencies", [])
            wanted += package.get("dev-dependencies", {}).get("dev", [])
    return found


@pytest.mark.parametrize(
    ("system", "machine", "kernel", "wheel", "must_be_built"),
    [
        ("darwin", "x86_64", "", "macosx.*(x86_64|universal2)", ["cryptography"]),
        ("darwin", "arm64", "", "macosx.*(arm64|universal2)", ["cryptography"]),
        ("win32", "AMD64", "", "win_amd64", ["cryptography"]),
        ("win32", "ARM64", "", "win_arm64", []),
        ("linux", "aarch64", "", "manylinux.*aarch64", ["cryptography"]),
        ("linux", "armv7l", "", "linux.*armv7l", ["cryptography"]),
        ("linux", "aarch64", "6.6.51+rpt-rpi-v8", "linux.*armv7l", ["cryptography"]),
    ],
)
def test_the_lock_has_something_to_install(system, machine, kernel, wheel, must_be_built):
    lacking = [
        package["name"]
        for package in installed(
            sys_platform=system, platform_machine=machine, platform_release=kernel
        )
        if "wheels" in package
        and ("sdist" not in package or package["name"] in must_be_built)
        and not any(re.search(f"none-any|{wheel}", each["url"]) for each in package["wheels"])
    ]
    assert lacking == []


def test_pip_is_left_no_way_to_mismatch_psycopg_and_its_binary():
    needs = [Requirement(each) for each in requires("double-solitaire")]
    assert "psycopg-binary" not in {need.name for need in needs}
    assert any(need.name == "psycopg" and "binary" in need.extras for need in needs)
    assert f"psycopg-binary=={version('psycopg')}" in " ".join(requires("psycopg"))
