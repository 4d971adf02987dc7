subdir('examples')
subdir('starters')
