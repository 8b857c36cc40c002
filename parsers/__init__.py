"""The span parser and PaT, with their decoders and training."""
