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

  <artifactId>afina-frontend-c</artifactId>
  <description>C to the IR and back.</description>

  <dependencies>
    <dependency>
      <groupId>dev.afina</groupId>
      <artifactId>afina-frontend</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.afina</groupId>
      <artifactId>afina-refactor</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.joern</groupId>
      <artifactId>eclipse-cdt-core</artifactId>
    </dependency>
    <dependency>
      <!-- The C parser logs through SLF4J, which warns on the terminal unless it has a provider. -->
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
