"""The path at which the first release documented `cmtrees.experiments`."""

from cmtrees.experiments import Experiment, load_recipes

__all__ = ["Experiment", "load_recipes"]
