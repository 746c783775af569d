<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.afina</groupId>
    <artifactId>afina</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>afina-cli</artifactId>
  <description>Commands and terminal output.</description>

  <dependencies>
    <dependency>
      <groupId>dev.afina</groupId>
      <artifactId>afina-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.afina</groupId>
      <artifactId>afina-nest</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.afina</groupId>
      <artifactId>afina-schedule</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.afina</groupId>
      <artifactId>afina-source</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
    </dependency>
  </dependencies>
</project>
