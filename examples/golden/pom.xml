<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.netcode</groupId>
    <artifactId>netcode-examples</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>golden</artifactId>
  <name>Golden bytes</name>
  <description>A client that must give the same bytes on every platform.</description>

  <dependencies>
    <dependency>
      <groupId>dev.netcode</groupId>
      <artifactId>netcode-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.netcode</groupId>
      <artifactId>netcode-generator</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>netcode-generator</id>
            <phase>process-classes</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <classpathScope>compile</classpathScope>
              <arguments>
                <argument>-cp</argument>
                <classpath/>
                <argument>dev.netcode.generator.Generator</argument>
                <argument>${project.build.outputDirectory}</argument>
                <argument>dev.netcode.golden.Zoo</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Compiles it for a browser. See .ci/check-golden. -->
    <profile>
      <id>wasm</id>
      <properties>
        <teavm.targetType>WEBASSEMBLY_GC</teavm.targetType>
      </properties>
      <dependencies>
        <dependency>
          <groupId>dev.netcode</groupId>
          <artifactId>netcode-browser</artifactId>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.teavm</groupId>
            <artifactId>teavm-maven-plugin</artifactId>
            <version>${teavm.version}</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>copy-webassembly-gc-runtime</goal>
                  <goal>compile</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <mainClass>dev.netcode.golden.Golden</mainClass>
              <optimizationLevel>ADVANCED</optimizationLevel>
              <targetDirectory>${project.build.directory}/wasm</targetDirectory>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
