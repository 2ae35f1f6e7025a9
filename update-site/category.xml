<?xml version="1.0" encoding="UTF-8"?>
<site>
  <category-def name="ventral" label="Ventral"/>
  <feature id="org.ventral.feature">
    <category name="ventral"/>
  </feature>
  <feature id="org.ventral.dl4j.feature">
    <category name="ventral"/>
  </feature>
</site>
