"""What teachers are told about their question banks."""
