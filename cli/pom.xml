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
      <groupId>dev.afina</groupId>
      <artifactId>afina-jit</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.afina</groupId>
      <artifactId>afina-speculate</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.afina</groupId>
      <artifactId>afina-layout</artifactId>
    </dependency>
    <dependency>
      <!-- It is built first, and stays a jar of its own. -->
      <groupId>dev.afina</groupId>
      <artifactId>afina-agent</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.lsp4j</groupId>
      <artifactId>org.eclipse.lsp4j</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
    </dependency>
    <dependency>
      <!-- A large library of loops, which must verify under the agent. -->
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
      <version>0.44.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- One unsigned jar, since the JVM neither archives nor quickly loads signed classes. -->
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/afina.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/*.DSA</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>**/module-info.class</exclude>
                    <exclude>org/sqlite/native/FreeBSD/**</exclude>
                    <exclude>org/sqlite/native/Linux-Android/**</exclude>
                    <exclude>org/sqlite/native/Mac/**</exclude>
                    <exclude>org/sqlite/native/Windows/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.afina.cli.Main</mainClass>
                  <manifestEntries>
                    <Implementation-Version>${project.version}</Implementation-Version>
                    <Multi-Release>true</Multi-Release>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
