tuning:
  list all the devices in the London site:
  remove the old server from the rack:
  what is the next free IP in this subnet:
  show all our subnets:
  which VLANs do we have:
  add a new data center location:
  show what is mounted in this rack:
  trace where this cable goes:
  disable this network port:
  spin up a record for a new VM:
  who are our internet providers:
  list our customers:
  what changed recently:
  what device models do we have:
  add a custom field:
  is the server healthy:
  list the VPN tunnels:
  write a journal note about this device:
  find an unused VLAN id:
  delete this IP address:
held-out:
  add a new switch to the inventory:
  change the serial number of this device:
  reserve an IP address:
  carve a new subnet out of this block:
  create a VLAN for guests:
  what racks are there:
  connect these two ports with a cable:
  list the interfaces on the router:
  show all virtual machines:
  which clusters exist:
  add a circuit from the carrier:
  who is the contact for this site:
  add a hardware manufacturer:
  make a new tag:
  create an API token:
  show the wireless networks:
  add a power feed to the rack:
  render the config for this device:
  rename the site:
  which AS numbers do we own:
