<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.afina</groupId>
    <artifactId>afina</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>afina-transform</artifactId>
  <description>Passes and analyses on the IR that need no solver.</description>

  <dependencies>
    <dependency>
      <groupId>dev.afina</groupId>
      <artifactId>afina-ir</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.afina</groupId>
      <artifactId>afina-ir</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
