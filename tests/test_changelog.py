"""The changelog opens with the version that pip will see."""

import re
import tomllib

from tools import ROOT


def test_the_newest_section_is_the_projects_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    versions = re.findall(r"(?m)^## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"))
    assert versions[0] == project["version"]
