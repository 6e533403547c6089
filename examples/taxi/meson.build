town_path = configuration_data()
town_path.set_quoted('TOWN_PATH', meson.current_source_dir() / 'town.csv')
examples += {
  'taxi': files('cab.c', 'driver.c', 'main.c', 'scenery.c', 'town.c') +
    [configure_file(output: 'town_path.h', configuration: town_path)],
}
