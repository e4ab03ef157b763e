"""Plain, frozen data that every other package shares. No I/O."""
