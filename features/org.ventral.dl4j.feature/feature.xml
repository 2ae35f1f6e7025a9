<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.ventral.dl4j.feature" label="Ventral Deeplearning4j back end" version="0.1.0" provider-name="Ventral">
  <description>Trains and runs Ventral's networks in Deeplearning4j, and reads the models that Deeplearning4j saved.</description>
  <requires>
    <import feature="org.ventral.feature" version="0.1.0" match="perfect"/>
  </requires>
  <plugin id="org.ventral.libs.dl4j" version="0.0.0" fragment="true" unpack="true"/>
  <plugin id="org.ventral.backend.dl4j" version="0.0.0" unpack="false"/>
</feature>
