<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.ladle</groupId>
    <artifactId>ladle</artifactId>
    <version>0.2.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>ladle-hop-embedded</artifactId>
  <description>Hop's engine with some stock plugins and a main class. Ladle's plugin comes from the zip.</description>

  <properties>
    <maven.compiler.release>${hop.java.version}</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.hop</groupId>
      <artifactId>hop-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hop</groupId>
      <artifactId>hop-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hop</groupId>
      <artifactId>hop-action-pipeline</artifactId>
      <version>${hop.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hop</groupId>
      <artifactId>hop-action-workflow</artifactId>
      <version>${hop.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hop</groupId>
      <artifactId>hop-transform-textfile</artifactId>
      <version>${hop.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <!-- Only the SQL dialect, for the test of generated column types. -->
      <groupId>org.apache.hop</groupId>
      <artifactId>hop-databases-postgresql</artifactId>
      <version>${hop.version}</version>
      <scope>runtime</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>${hop.slf4j.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <!-- CSV file input splits its header line with a class from this jar. -->
      <groupId>org.apache.hop</groupId>
      <artifactId>hop-ui</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <!-- Hop loads hop-ui's annotated classes at start-up. No native library is loaded. -->
      <groupId>org.eclipse.platform</groupId>
      <artifactId>org.eclipse.swt.gtk.linux.x86_64</artifactId>
      <version>${hop.swt.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
      <plugin>
        <groupId>io.smallrye</groupId>
        <artifactId>jandex-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
