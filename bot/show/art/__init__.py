"""The drawing code that both games' pictures share. Lengths are in points: pixels of a 360 px wide phone."""
