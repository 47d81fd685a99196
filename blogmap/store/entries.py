TABLES = ""
