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

  <artifactId>browser</artifactId>
  <name>Browser</name>
  <description>The tutorial's game on a canvas, and a server for browsers and desktops.</description>

  <properties>
    <!-- TeaVM is slow, so it runs only in the profiles below. -->
    <wasm.phase>none</wasm.phase>
    <browser.args></browser.args>
  </properties>

  <dependencies>
    <!-- The tutorial's rules and server, without the engines that other pages need. -->
    <dependency>
      <groupId>dev.netcode</groupId>
      <artifactId>manual</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>

    <!-- The page -->
    <dependency>
      <groupId>dev.netcode</groupId>
      <artifactId>netcode-browser</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.netcode</groupId>
      <artifactId>netcode-generator</artifactId>
      <scope>provided</scope>
    </dependency>

    <!-- The server -->
    <dependency>
      <groupId>dev.netcode</groupId>
      <artifactId>netcode-transport-netty</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-http3</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-pkitesting</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>

    <dependency>
      <groupId>dev.netcode</groupId>
      <artifactId>netcode-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/src/test/java</root>
                <root>${project.basedir}/../../netcode-testkit/src/test/java/dev/netcode/testkit/chromium</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>netcode-generator</id>
            <phase>${wasm.phase}</phase>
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
                <argument>chase.Rules</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.teavm</groupId>
        <artifactId>teavm-maven-plugin</artifactId>
        <version>${teavm.version}</version>
        <executions>
          <execution>
            <phase>${wasm.phase}</phase>
            <goals>
              <goal>copy-webassembly-gc-runtime</goal>
              <goal>compile</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <targetType>WEBASSEMBLY_GC</targetType>
          <mainClass>chase.Page</mainClass>
          <optimizationLevel>ADVANCED</optimizationLevel>
          <targetDirectory>${project.build.outputDirectory}/META-INF/resources</targetDirectory>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Compiles the page. See .ci/check-browser. -->
    <profile>
      <id>wasm</id>
      <properties>
        <wasm.phase>process-classes</wasm.phase>
      </properties>
    </profile>
    <!-- Compiles the page, and serves it. -->
    <profile>
      <id>browser</id>
      <properties>
        <wasm.phase>process-classes</wasm.phase>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>serve</id>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <commandlineArgs>--enable-native-access=ALL-UNNAMED -cp %classpath chase.WebServer ${browser.args}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
