<?xml version="1.0"?>
<configuration>
  <property><name>mapreduce.map.memory.mb</name><value>1024</value></property>
  <property><name>mapreduce.map.java.opts</name><value>-Xmx200m -Dstore.password=hunter2</value></property>
  <property><name>mapreduce.map.sort.spill.percent</name><value>0.8</value><final>true</final></property>
  <property><name>fs.s3a.secret.key</name><value>hunter2</value></property>
</configuration>
