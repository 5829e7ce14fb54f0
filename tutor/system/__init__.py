"""Files and memory: what any program needs from the operating system."""
