# The default town is built in, so that the program runs from anywhere.
town_text = configuration_data()
town_text.set_quoted('TOWN_TEXT', import('fs').read('town.csv').replace('\n', '\\n'))
examples += {
  'taxi': files('cab.c', 'driver.c', 'main.c', 'scenery.c', 'town.c') +
    [configure_file(output: 'town_text.h', configuration: town_text)],
}
