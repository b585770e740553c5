"""How good a tree or an ensemble is: 周志华's chapter 2. Start with assessment.py."""
