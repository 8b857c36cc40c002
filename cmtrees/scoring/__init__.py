"""Scores for constituency trees, dependency trees and word links."""
