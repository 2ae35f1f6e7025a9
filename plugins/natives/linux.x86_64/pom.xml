<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ventral</groupId>
    <artifactId>natives</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.ventral.libs.linux.x86_64</artifactId>
  <name>Ventral natives for Linux</name>

  <properties>
    <natives.os>linux</natives.os>
    <natives.arch>x86_64</natives.arch>
    <natives.javacpp>linux-x86_64</natives.javacpp>
    <natives.onnx>linux-x64</natives.onnx>
  </properties>

  <profiles>
    <!-- The JNI shim for ViZDoom. Its script leaves it out where a compiler or Boost's headers are missing. -->
    <profile>
      <id>vizdoom-shim</id>
      <activation>
        <os>
          <name>linux</name>
          <arch>amd64</arch>
        </os>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.8.1</version>
            <executions>
              <execution>
                <phase>compile</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>sh</executable>
                  <arguments>
                    <argument>${project.basedir}/src/main/cpp/build.sh</argument>
                    <argument>${java.home}</argument>
                    <argument>${project.build.outputDirectory}/vizdoom/libmessage_queue.so</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
