namespace ways::anydice {}
