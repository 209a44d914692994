"""The files that learning systems and spreadsheets write and read: rosters, gradebooks and archives of submissions."""
