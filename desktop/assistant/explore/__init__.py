"""What is done with an answer afterwards: its sources, drilling down, saving it and defining measures."""
