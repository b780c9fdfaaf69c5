<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.netcode</groupId>
    <artifactId>netcode-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>netcode-examples</artifactId>
  <name>Netcode examples</name>
  <description>Users of the public API. They are not published.</description>
  <packaging>pom</packaging>

  <modules>
    <module>quickstart</module>
    <module>lab</module>
    <module>benchmarks</module>
    <module>arena</module>
    <module>carball</module>
    <module>manual</module>
    <module>kotlin</module>
    <module>browser</module>
    <module>golden</module>
  </modules>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.source.skip>true</maven.source.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>
</project>
