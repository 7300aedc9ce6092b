"""The battle grid: squares, walls, routes, sight and areas. It knows no game's rules."""
