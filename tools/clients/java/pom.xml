<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>flagfall</groupId>
  <artifactId>flagfall</artifactId>
  <version>@VERSION@</version>
  <name>Flagfall</name>
  <description>Decides whether the opponent of a chess player out of time could still have won</description>
  <licenses>
    <license>
      <name>MIT</name>
    </license>
  </licenses>
  <dependencies>
    <dependency>
      <groupId>com.google.protobuf</groupId>
      <artifactId>protobuf-java</artifactId>
      <version>3.21.12</version>
    </dependency>
  </dependencies>
</project>
