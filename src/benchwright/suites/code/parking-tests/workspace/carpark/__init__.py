from carpark.station import Station
from carpark.tariff import charge

__all__ = ["Station", "charge"]
