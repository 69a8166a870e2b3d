"""Prints how many tokens the peers see in a folder of notes."""
import sys
from pathlib import Path

from corpus import TOKEN

print(sum(len(TOKEN.findall(file.read_bytes().decode())) for file in Path(sys.argv[1]).glob("*.txt")))
