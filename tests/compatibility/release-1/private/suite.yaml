name: kept
