"""Runs the check_*.py modules, or those that the arguments name, and prints the counts last."""
import sys
import unittest
from pathlib import Path

names = sys.argv[1:] or sorted(file.stem for file in Path(__file__).parent.glob("check_*.py"))
result = unittest.TextTestRunner(stream=sys.stdout, verbosity=2).run(unittest.defaultTestLoader.loadTestsFromNames(names))
failed = len(result.failures) + len(result.errors)
print(f"{max(0, result.testsRun - failed)} passed, {failed} failed")
sys.exit(0 if result.wasSuccessful() and result.testsRun else 1)
