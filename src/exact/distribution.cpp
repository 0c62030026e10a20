namespace ways::exact {}
