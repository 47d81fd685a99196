"""scrapyd-deploy builds its egg through this file. The metadata is in pyproject.toml."""

from setuptools import find_packages, setup

setup(packages=[*find_packages(include=["blogmap*"]), "blogmap.data"])
