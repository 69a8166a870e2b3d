"""The least that an import can do: a folder of notes into an unencrypted SQLite full-text index."""
import sqlite3
import sys
from pathlib import Path

folder, database = sys.argv[1:]
with sqlite3.connect(database) as connection:
    connection.execute("CREATE VIRTUAL TABLE notes USING fts5 (name UNINDEXED, text)")
    notes = ((file.stem, file.read_bytes().decode()) for file in Path(folder).glob("*.txt"))
    connection.executemany("INSERT INTO notes VALUES (?, ?)", notes)
