"""What models run on: encoders, 8-bit layers, devices, the hub and tensor files."""
