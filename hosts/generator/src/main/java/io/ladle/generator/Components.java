package io.ladle.generator;

import io.ladle.pipeline.Component;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/** Finds the components by their packages, so that a new one needs no registration. */
public final class Components {
  private static final List<String> FOLDERS = List.of("io/ladle/entries/", "io/ladle/steps/");
  private static final String CLASS = ".class";

  private Components() {}

  public static List<Component> all()
      throws IOException, URISyntaxException, ReflectiveOperationException {
    List<Component> components = new ArrayList<>();
    ClassLoader loader = Components.class.getClassLoader();
    for (String folder : FOLDERS) {
      for (URL place : Collections.list(loader.getResources(folder))) {
        for (String file : filesIn(place, folder)) {
          String name = file.substring(0, file.length() - CLASS.length()).replace('/', '.');
          Class<?> type = Class.forName(name, false, loader);
          if (Component.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())) {
            components.add((Component) type.getConstructor().newInstance());
          }
        }
      }
    }
    return components;
  }

  private static List<String> filesIn(URL place, String folder)
      throws IOException, URISyntaxException {
    URLConnection connection = place.openConnection();
    if (connection instanceof JarURLConnection jarUrlConnection) {
      connection.setUseCaches(false);
      try (JarFile jar = jarUrlConnection.getJarFile()) {
        return topLevelClasses(jar.stream().map(ZipEntry::getName), folder);
      }
    }
    try (Stream<Path> files = Files.list(Path.of(place.toURI()))) {
      return topLevelClasses(files.map(file -> folder + file.getFileName()), folder);
    }
  }

  private static List<String> topLevelClasses(Stream<String> files, String folder) {
    return files.filter(file -> file.matches(folder + "\\w+\\.class")).sorted().toList();
  }
}
