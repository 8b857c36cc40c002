"""Experiments from TOML recipes: data, trainings and scores as steps that are each done once."""

from cmtrees.experiments.loading import load_recipes
from cmtrees.experiments.running import Experiment
from cmtrees.experiments.targets import build_target

__all__ = ["Experiment", "build_target", "load_recipes"]
