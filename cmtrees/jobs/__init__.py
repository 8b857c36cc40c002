"""Long jobs: workers, clusters, resuming and safe output."""
