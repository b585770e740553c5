"""The counterpart of each criterion, target and kind of test: how it is explained."""
