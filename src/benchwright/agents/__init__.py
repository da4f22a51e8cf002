"""What acts in a world: the tool loop, scripts, baselines and outside harnesses."""
