"""Dependency trees to flat constituency trees."""
