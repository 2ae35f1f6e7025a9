<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ventral</groupId>
    <artifactId>plugins</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>dl4j-natives</artifactId>
  <packaging>pom</packaging>
  <description>One fragment of the libraries bundle per platform, with ND4J's native code.</description>

  <modules>
    <module>linux.x86_64</module>
  </modules>

  <properties>
    <!-- Each fragment sets its own. -->
    <natives.javacpp>${host.javacpp}</natives.javacpp>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.nd4j</groupId>
      <artifactId>nd4j-native</artifactId>
      <version>${dl4j.version}</version>
      <classifier>${natives.javacpp}</classifier>
      <scope>runtime</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <configuration>
          <bnd><![CDATA[
            Fragment-Host: org.ventral.libs
            Eclipse-PlatformFilter: (& (osgi.os=${natives.os}) (osgi.arch=${natives.arch}))
            Eclipse-BundleShape: dir
            -removeheaders: Require-Bundle, Export-Package, Private-Package
            -includeresource: native/=target/native/;lib:=true
            -fixupmessages: "Classes found in the wrong directory", "Invalid package name", "Split package", "Host org.ventral", "Unused Export-Package"
          ]]></bnd>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>nest-jars</id>
            <phase>test</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/native</outputDirectory>
              <includeClassifiers>${natives.javacpp}</includeClassifiers>
              <stripVersion>true</stripVersion>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <!-- Another platform's fragment is built on that platform, and for a release. -->
  <profiles>
    <profile>
      <id>release</id>
      <modules>
        <module>win32.x86_64</module>
        <module>macosx.x86_64</module>
        <module>macosx.aarch64</module>
      </modules>
    </profile>
    <profile>
      <id>win32.x86_64</id>
      <activation>
        <os>
          <family>windows</family>
          <arch>amd64</arch>
        </os>
      </activation>
      <modules>
        <module>win32.x86_64</module>
      </modules>
    </profile>
    <profile>
      <id>macosx.x86_64</id>
      <activation>
        <os>
          <family>mac</family>
          <arch>x86_64</arch>
        </os>
      </activation>
      <modules>
        <module>macosx.x86_64</module>
      </modules>
    </profile>
    <profile>
      <id>macosx.aarch64</id>
      <activation>
        <os>
          <family>mac</family>
          <arch>aarch64</arch>
        </os>
      </activation>
      <modules>
        <module>macosx.aarch64</module>
      </modules>
    </profile>
  </profiles>
</project>
