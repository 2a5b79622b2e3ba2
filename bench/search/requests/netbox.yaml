tuning:
  list all the devices in the London site: [dcim_devices_list]
  remove the old server from the rack: [dcim_devices_destroy, dcim_devices_partial_update]
  what is the next free IP in this subnet: [ipam_prefixes_available_ips_list]
  show all our subnets: [ipam_prefixes_list]
  which VLANs do we have: [ipam_vlans_list]
  add a new data center location: [dcim_sites_create, dcim_locations_create]
  show what is mounted in this rack: [dcim_racks_elevation_retrieve, dcim_devices_list]
  trace where this cable goes:
    [
      dcim_interfaces_trace_retrieve,
      dcim_console_ports_trace_retrieve,
      dcim_console_server_ports_trace_retrieve,
      dcim_power_ports_trace_retrieve,
      dcim_power_outlets_trace_retrieve,
      dcim_power_feeds_trace_retrieve,
    ]
  disable this network port: [dcim_interfaces_partial_update, dcim_interfaces_update]
  spin up a record for a new VM: [virtualization_virtual_machines_create]
  who are our internet providers: [circuits_providers_list]
  list our customers: [tenancy_tenants_list]
  what changed recently: [core_object_changes_list]
  what device models do we have: [dcim_device_types_list]
  add a custom field: [extras_custom_fields_create]
  is the server healthy: [status_retrieve]
  list the VPN tunnels: [vpn_tunnels_list]
  write a journal note about this device: [extras_journal_entries_create]
  find an unused VLAN id: [ipam_vlan_groups_available_vlans_list]
  delete this IP address: [ipam_ip_addresses_destroy]
held-out:
  add a new switch to the inventory: [dcim_devices_create]
  change the serial number of this device: [dcim_devices_partial_update, dcim_devices_update]
  reserve an IP address:
    [ipam_ip_addresses_create, ipam_prefixes_available_ips_create, ipam_ip_ranges_available_ips_create]
  carve a new subnet out of this block: [ipam_prefixes_available_prefixes_create, ipam_prefixes_create]
  create a VLAN for guests: [ipam_vlans_create]
  what racks are there: [dcim_racks_list]
  connect these two ports with a cable: [dcim_cables_create]
  list the interfaces on the router: [dcim_interfaces_list]
  show all virtual machines: [virtualization_virtual_machines_list]
  which clusters exist: [virtualization_clusters_list]
  add a circuit from the carrier: [circuits_circuits_create]
  who is the contact for this site: [tenancy_contact_assignments_list, tenancy_contacts_list]
  add a hardware manufacturer: [dcim_manufacturers_create]
  make a new tag: [extras_tags_create]
  create an API token: [users_tokens_create, users_tokens_provision_create]
  show the wireless networks: [wireless_wireless_lans_list]
  add a power feed to the rack: [dcim_power_feeds_create]
  render the config for this device: [dcim_devices_render_config_create]
  rename the site: [dcim_sites_partial_update, dcim_sites_update]
  which AS numbers do we own: [ipam_asns_list]
