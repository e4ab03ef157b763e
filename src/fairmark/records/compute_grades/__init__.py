"""Works out grades from what is stored, at each reading: penalties, scores and final grades."""
