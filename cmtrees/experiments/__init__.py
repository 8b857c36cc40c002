"""Experiments from TOML recipes: data, trainings and scores as steps that are each done once."""

from cmtrees.experiments.loading import load_recipes
from cmtrees.experiments.running import Experiment

__all__ = ["Experiment", "load_recipes"]
