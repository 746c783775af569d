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

  <artifactId>afina-agent</artifactId>
  <description>Counters, timers, recompilation, chunks and rollback in the user's JVM.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.afina</groupId>
      <artifactId>afina-bytecode</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-util</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <!-- Linking the first invokedynamic would add to every program's start. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <!-- Its libraries move to names of their own, since the program may bring other versions. -->
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/afina-agent.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <excludes>
                  <exclude>org.jspecify:*</exclude>
                  <exclude>dev.afina:afina-ir</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/**</exclude>
                    <exclude>module-info.class</exclude>
                    <exclude>**/DontInline.class</exclude>
                    <exclude>**/Stable.class</exclude>
                    <!-- These run in the scheduler's process. -->
                    <exclude>dev/afina/bytecode/lift/**</exclude>
                    <exclude>dev/afina/bytecode/lower/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>org.objectweb.asm</pattern>
                  <shadedPattern>dev.afina.agent.shaded.asm</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.afina.bytecode</pattern>
                  <shadedPattern>dev.afina.agent.shaded.bytecode</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.afina.agent.setup.DontInline</pattern>
                  <shadedPattern>jdk.internal.vm.annotation.DontInline</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.afina.agent.setup.Stable</pattern>
                  <shadedPattern>jdk.internal.vm.annotation.Stable</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Premain-Class>dev.afina.agent.Agent</Premain-Class>
                    <Can-Retransform-Classes>true</Can-Retransform-Classes>
                    <!-- So that the classes of every loader see the probes. -->
                    <Boot-Class-Path>afina-agent.jar</Boot-Class-Path>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
