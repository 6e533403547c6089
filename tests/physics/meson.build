test_sources += files()
subdir('joint')
